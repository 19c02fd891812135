"""Reads and validates the file."""

from pathlib import Path

import yaml
from pydantic import ValidationError

from rolecall.config.model import Config
from rolecall.errors import RolecallError


def load_config(path: Path) -> Config:
    try:
        return Config.model_validate(yaml.safe_load(path.read_bytes()) or {})
    except OSError as error:
        raise RolecallError(f"The config file {path} cannot be read: {error.strerror}.") from error
    except yaml.YAMLError as error:
        raise RolecallError(f"{path} is not YAML: {' '.join(str(error).split())}.") from error
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        raise RolecallError(f"{path}, at `{key}`: {first['msg']}.") from error
