"""Where the release is, and on what terms."""

from rolecall.studies.sources import DataSet, Source

SOURCE = Source(
    DataSet(
        "XINLI1997/DebateLedger",
        "Xin Li, Mengbing Liu and Chau Yuen, Measuring Collapse and Correction in "
        "Homogeneous-Panel LLM Debate (2026)",
        "CC BY 4.0",
    )
)
