from apps.evaluations.tasks.asking import ask
from apps.evaluations.tasks.judging import judge_answers
from apps.evaluations.tasks.scoring import evaluate

__all__ = ["ask", "evaluate", "judge_answers"]
