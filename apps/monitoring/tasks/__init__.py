from apps.monitoring.tasks.checking import ask, compare_with_award, start_due_checks
from apps.monitoring.tasks.signing import sign_addendum

__all__ = ["ask", "compare_with_award", "sign_addendum", "start_due_checks"]
