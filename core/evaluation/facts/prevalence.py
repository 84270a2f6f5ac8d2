"""What a positive is worth outside the test data."""


def true_alert_share(sensitivity: float, specificity: float, prevalence: float) -> float:
    """The share of alerts that are true where the condition has this prevalence."""
    true, false = sensitivity * prevalence, (1 - specificity) * (1 - prevalence)
    return true / (true + false) if true else 0.0
