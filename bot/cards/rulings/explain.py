"""The card that answers /ruling explain, and the search for its topic."""

import re
from functools import cache

from bot.cards.kit.card import Card
from bot.cards.kit.text import quoted, upper_first
from bot.cards.rulings import gurps_topics, table_topics, thrust_topics
from bot.cards.rulings.topic import Topic
from bot.rules.values.names import begins, find, suggest
from bot.rules.values.refusal import Refusal


@cache
def topics() -> dict[str, Topic]:
    of_the_table = table_topics.map_topics() | table_topics.ground_topics() | table_topics.topics()
    return gurps_topics.topics() | thrust_topics.topics() | of_the_table


def _by_word() -> dict[str, str]:
    return {word: title for title, topic in topics().items() for word in (title, *topic.words.split(", "))}


def matching(typed: str) -> list[str]:
    """The titles of the topics that fit the typed text. It must begin a word, or `cover` would find recovery."""
    index = _by_word()
    found = [
        words
        for words in suggest(typed, index)
        if any(begins(typed, words[word.start() :]) for word in re.finditer(r"\w+", words))
    ]
    return list(dict.fromkeys(index[words] for words in found))


def explain_card(typed: str) -> Card:
    index = _by_word()
    try:
        title = index[find(typed, index, "topic")]
    except Refusal:
        near = matching(typed) or matching(re.sub(r"(?i)e?s$", "", typed.strip()))  # it may be a plural
        if len(near) != 1:
            raise
        title = near[0]
    topic = topics()[title]
    reading = [f"**Our reading:** {topic.reading}"] if topic.reading else []
    return Card(upper_first(title), [topic.rule, "", "Worked example", *quoted(topic.example), *reading])
