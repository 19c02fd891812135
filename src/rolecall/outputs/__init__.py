"""What rolecall shows and writes: screens, pages, exports, PostgreSQL and validation."""
