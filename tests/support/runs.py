"""Drive the runner against a `ModelServer`, with waits short enough for tests."""

from evidencepack.runner.addresses import LOOPBACK
from evidencepack.runner.limits import Patience
from evidencepack.runner.questions import Question
from evidencepack.runner.runs import run_questions

QUICK = Patience(first_wait=0.002, longest_wait=0.02, while_busy=1, while_unreachable=0.2)


def numbered_questions(count):
    return [Question(str(number), 0, "", f"q{number}") for number in range(count)]


def ask(endpoint, questions=1, *, key="", **options):
    """Returns the ending and the saved answers. `questions` may be a count."""
    answers = []

    def save(batch):
        answers.extend(batch)
        return True

    questions = numbered_questions(questions) if isinstance(questions, int) else questions
    options = {"allowed_networks": LOOPBACK, "patience": QUICK, "save": save} | options
    return run_questions(endpoint, key, questions, **options), answers
