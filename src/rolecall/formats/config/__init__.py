"""`rolecall.yml`: what a user says about a folder of logs. Formats add keys of their own."""

from rolecall.formats.config.loading import read_config
from rolecall.formats.config.model import Config

__all__ = ["Config", "read_config"]
