"""Parts for statements that are built once, and given their values by name each time they run.

Building a statement costs more than running it, so those that serve every poll, message or digest
are made this way.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from sqlalchemy import ARRAY, JSON, BindParameter, Executable, Integer, Update, bindparam, update
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.orm import InstrumentedAttribute
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

Statement = TypeVar("Statement", bound=Executable)
T = TypeVar("T")

LIMIT = bindparam("limit", type_=Integer)


def value(name: str) -> BindParameter[Any]:
    return bindparam(name)


NOW = value("now")
"""The transaction's time, which every query is given."""


class Among(FunctionElement[bool]):
    """Like `in_`, but the list is one value, so it has no limit and the SQL is planned once."""

    inherit_cache = True

    def __init__(self, column: InstrumentedAttribute[Any], name: str) -> None:
        as_one_value = ARRAY(column.type).with_variant(JSON, "sqlite")
        super().__init__(column, bindparam(name, type_=as_one_value))


@compiles(Among)
def _among(element: Among, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(each, **options) for each in element.clauses)
    if compiler.dialect.name == "sqlite":
        return f"{column} IN (SELECT value FROM json_each({values}))"
    return f"{column} = ANY({values})"


def blind_update(table: type[Any]) -> Update:
    """Rows that the transaction has loaded do not follow it."""
    return update(table).execution_options(synchronize_session=False)


def once_for_each_statement(derive: Callable[[Statement], T]) -> Callable[[Statement], T]:
    """So that what is made of such a statement is built only once too."""
    derived: WeakKeyDictionary[Statement, T] = WeakKeyDictionary()

    @wraps(derive)
    def remembered(statement: Statement) -> T:
        if (found := derived.get(statement)) is None:
            found = derived[statement] = derive(statement)
        return found

    return remembered
