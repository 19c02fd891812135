"""DebateLedger: collapse and correction in debates among copies of one model."""

from rolecall.studies import DataSet

EXPORTS = ("reuse_card",)
RELEASE = DataSet(
    "XINLI1997/DebateLedger",
    "Xin Li, Mengbing Liu and Chau Yuen, Measuring Collapse and Correction in "
    "Homogeneous-Panel LLM Debate (2026)",
    "CC BY 4.0",
)
