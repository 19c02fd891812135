"""Settings of the throwaway Superset that check.py starts."""

# The secret key comes from SUPERSET_SECRET_KEY, which check.py makes up for each run.
LOG_LEVEL = "WARNING"
RATELIMIT_ENABLED = False

# Superset's pages load a tracking pixel. This policy lets a browser load nothing from elsewhere.
TALISMAN_CONFIG = {
    "content_security_policy": {
        "default-src": ["'self'", "'unsafe-inline'", "'unsafe-eval'", "blob:", "data:"],
    },
    "force_https": False,
    "session_cookie_secure": False,
}
