"""The small types that views, moves and events share."""

from typing import Literal, TypeAlias

Zone: TypeAlias = str
"""A row (A is inner, C is outer) and the column that it began in, like "B7"."""
Condition: TypeAlias = Literal["burn", "rot", "weak", "cripple", "daze", "stun", "sleep", "corrode"]
AuditOutcome: TypeAlias = Literal["passed", "failed", "skipped"]
"""A player who left without opening their cards has "skipped" the audit."""
