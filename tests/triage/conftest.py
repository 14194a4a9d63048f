from tests.bot.providers.conftest import claude, local, model, server

__all__ = ["claude", "local", "model", "server"]
