"""Character sheets from GCS, the GURPS Character Sheet program. `character.py` reads one, with the help of the rest."""
