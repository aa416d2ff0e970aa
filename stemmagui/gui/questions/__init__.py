"""The editor's daily questions: on a witness, on agreements and on passages."""
