"""Settings, from the environment or a `.env` file in the current folder."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


def _trimmed(value: object) -> object:
    return value.strip().strip("\"'“”‘’").strip() if isinstance(value, str) else value


_Trimmed = BeforeValidator(_trimmed)
_Upper = BeforeValidator(lambda value: str(value).upper())


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="SHIELDS_UP_", env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    token: Annotated[SecretStr, _Trimmed] = Field(SecretStr(""), validation_alias="DISCORD_TOKEN")
    database: Annotated[Path, _Trimmed, AfterValidator(Path.expanduser)] = Field(
        default_factory=lambda: user_data_path("shields-up", appauthor=False) / "shields-up.db"
    )
    card_delay: Annotated[float, _Trimmed, Field(ge=0, le=60)] = 2.0
    grace_days: Annotated[int, _Trimmed, Field(ge=1, le=365)] = 30
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], _Trimmed, _Upper] = "INFO"

    @property
    def practice_database(self) -> Path:
        return self.database.with_stem(f"{self.database.stem}-practice")

    @property
    def practice_messages(self) -> Path:
        return self.practice_database.with_suffix(".messages")

    @property
    def practice_files(self) -> Path:
        return self.practice_database.with_suffix(".files")
