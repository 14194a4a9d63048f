from sqlalchemy.exc import OperationalError, SQLAlchemyError

DatabaseFailed = SQLAlchemyError
DatabaseBusy = OperationalError


class Gone(Exception):
    """The row was erased, or belongs to someone else."""


class AddressTaken(Exception):
    """Another account has connected that mailbox."""
