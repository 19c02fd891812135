"""`rolecall.yml`: what a user says about a folder of logs."""

from rolecall.config.loading import load_config
from rolecall.config.model import Config

__all__ = ["Config", "load_config"]
