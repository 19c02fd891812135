"""Downloads a study's public files from the Hugging Face Hub, laid out for `rolecall build`."""
