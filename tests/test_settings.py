import logging
import re
from pathlib import Path

import pytest

from bot.hosting.service import start_logging
from bot.settings import Settings
from tests.command_line import shields_up

EXAMPLE = (Path(__file__).parents[1] / ".env.example").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "typed",
    [
        "DISCORD_TOKEN=a.b\nSHIELDS_UP_GRACE_DAYS=7",
        "DISCORD_TOKEN = \"a.b\"  \r\nSHIELDS_UP_GRACE_DAYS = '7'\r\n",
        "\ufeffDISCORD_TOKEN=a.b # mine\n\n  export SHIELDS_UP_GRACE_DAYS=7\nOTHER=1\nSHIELDS_UP_CARD_DELAY=\n",
        'discord_token=“a.b”\nshields_up_grace_days=" 7 "',
    ],
)
def test_a_dotenv_as_people_type_it(typed):
    Path(".env").write_bytes(typed.encode())
    settings = Settings()
    assert (settings.token.get_secret_value(), settings.grace_days, settings.card_delay) == ("a.b", 7, 2)


@pytest.mark.parametrize(
    ("saved", "saying"),
    [(b"SHIELDS_UP_GRACE_DAYS=soon", "SHIELDS_UP_GRACE_DAYS: "), ("DISCORD_TOKEN=a".encode("utf-16"), "not UTF-8")],
)
def test_a_bad_dotenv_names_its_fault(saved, saying):
    Path(".env").write_bytes(saved)
    result = shields_up("backup", "copy.db")
    assert (result.returncode, "Traceback" in result.stderr) == (78, False)
    assert saying in result.stderr


def test_the_example_lists_every_setting_with_its_default():
    names = {f"SHIELDS_UP_{name.upper()}" for name in Settings.model_fields if name != "token"}
    assert set(re.findall(r"(\w+)=", EXAMPLE)) == names | {"DISCORD_TOKEN"}
    defaults = Settings()
    Path(".env").write_text(EXAMPLE.replace("# SHIELDS_UP", "SHIELDS_UP"), encoding="utf-8")
    assert Settings() == defaults


def test_the_token_is_kept_out_of_tracebacks_too(monkeypatch, capsys):
    monkeypatch.setattr(logging.root, "handlers", [])
    start_logging(Settings(DISCORD_TOKEN="a.secret"))
    logging.getLogger("discord").error("Failed", exc_info=ValueError("Bot a.secret"))
    assert "ValueError: Bot [token]" in capsys.readouterr().err
