"""Each public function here reads marts and gives one section of the page."""
