from datetime import datetime
from enum import Enum
from typing import Any, ClassVar

from sqlalchemy import ForeignKey, Index, MetaData, Text, text
from sqlalchemy.orm import DeclarativeBase, Mapped, MappedAsDataclass, mapped_column

from bot.store.columns import Choice, Id, Moment


class Base(MappedAsDataclass, DeclarativeBase, kw_only=True, eq=False, repr=False):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {datetime: Moment, Enum: Choice, str: Text}


def reference(table: str, **options: Any) -> Any:
    """Deleting the parent erases the row, which is how disconnecting erases a mailbox."""
    return mapped_column(Id, ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


class Owned(MappedAsDataclass, kw_only=True, eq=False, repr=False):
    """A row that only its account's transactions can see."""

    id: Mapped[int] = mapped_column(Id, primary_key=True, init=False, sort_order=-2)
    account_id: Mapped[int] = mapped_column(
        Id, ForeignKey("accounts.id", ondelete="CASCADE"), init=False, sort_order=-1
    )


def only(condition: str) -> dict[str, Any]:
    """Makes an index partial."""
    return {"sqlite_where": text(condition), "postgresql_where": text(condition)}


def sparse(*columns: str) -> Index:
    """An index of the few rows where the last column is set."""
    return Index(None, *columns, **only(f"{columns[-1]} IS NOT NULL"))
