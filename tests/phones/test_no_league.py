"""The owner's league is none of a phone's business."""

import pytest


@pytest.mark.slow
def test_a_phone_cannot_ask_for_the_league(ada, scan):
    bo = scan(ada, "Bo")
    assert bo.refusal({"type": "league", "run_seats": True})["code"] == "bad-message"
    assert not any(message["type"] == "league" or "key_problem" in message for message in bo.messages)
