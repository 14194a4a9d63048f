import pytest

from triage.text.language import language_of


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Can you send the contract?", "en"),
        ("Kannst du mir den Vertrag schicken?", "de"),
        ("¿Puedes enviarme el contrato?", "es"),
        ("Pouvez-vous envoyer le contrat ?", "fr"),
        ("Olá, pode enviar o contrato até amanhã?", None),
        ("Kun je het contract morgen sturen?", None),
        ("Пришлите, пожалуйста, the contract", None),
        ("", None),
    ],
)
def test_language_of(text, language):
    assert language_of(text) == language
