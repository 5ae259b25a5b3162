"""A sentence whose values are kept apart, so that whoever shows it can translate it."""


class Phrase:
    def __init__(self, template: str = "", /, **values: object) -> None:
        self.template, self.values = template, values

    def __str__(self) -> str:
        return self.template.format(**self.values)
