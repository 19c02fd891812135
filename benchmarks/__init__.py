"""`make bench`: rolecall beside plain Python and pandas, on simulated data."""
