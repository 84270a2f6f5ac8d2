"""The standing notice, on every page and in every report."""

NOTICE = (
    "PhraseLens is a research aid. It is not clinically validated, gives no diagnosis, "
    "and is not for emergencies. A low score is no reassurance."
)
