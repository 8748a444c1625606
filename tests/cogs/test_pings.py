"""Whatever changes who is up or awaited pings whoever now is, on a card from which they can play."""

import pytest


@pytest.fixture
async def game(server):
    await server.run(
        "/encounter start order:turns",
        "@ann /add unshielded name:Tom hp:9 speed:6",
        "@bob /add unshielded name:Sue hp:9 speed:5",
        "/weapon add unit:* name:Gun damage:1 skill:12",
        "/next",
    )
    return server


def called(answer):
    assert not answer.pinged or "Play" in answer.public.splitlines()
    return answer.pinged


async def test_undo_and_redo(game):
    await game.run("/next")
    assert called(undone := await game.run("/undo")) == {"ann"}
    assert "Tom's turn" in undone
    assert called(await game.run("/redo")) == {"bob"}


async def test_undoing_an_answer(game):
    await game.press("bob", await game.run("@ann /attack target:Sue rolled:11"), "Take hits")
    assert called(await game.run("/undo")) == {"bob"}


async def test_an_undo_that_changes_neither_pings_nobody(game):
    assert called(await game.run("/hit target:Sue damage:1", "/undo")) == set()


async def test_amend(game):
    await game.run("/next")
    assert called(await game.press("gm", await game.run("/amend step:6 void:true"), "Confirm")) == {"ann"}


@pytest.mark.parametrize("visibility", ["open", "masked"])
async def test_crew(game, visibility):
    await game.run(f"/edit unit unit:* visibility:{visibility} dodge:9")
    assert called(await game.run("/crew unit:Sue user:cat")) == set()
    assert called(await game.run("/crew unit:Tom user:cat")) == {"cat"}
    await game.run("@ann /done")
    assert called(await game.run("/crew unit:Tom user:cat remove:true")) == {"gm"}


async def test_remove(game):
    removed = await game.run("/remove unit:Tom")
    assert called(removed) == {"gm"}
    assert called(await game.press("gm", removed, "Next")) == {"bob"}


async def test_the_death_of_the_last_unit_that_was_awaited(game):
    await game.run("/encounter settings order:free", "@ann /done")
    assert called(await game.run("/hit target:Sue damage:99")) == {"gm"}
