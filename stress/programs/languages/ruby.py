"""Ruby."""

from stress.programs.languages.definition import Extra, Language

_RUBY = "ruby", "-W0", "-Eutf-8"

RUBY = Language(
    name="ruby",
    extensions=(".rb",),
    grammar="ruby",
    install="Ruby",
    version=("ruby", "--version"),
    source="main.rb",
    compile=((*_RUBY, "-c", "main.rb"),),
    run=(*_RUBY, "{folder}/main.rb"),
    idle=(*_RUBY, "-e", ""),
    extra=Extra(time=(2, 1), memory=(1, 512), has_a_runtime=True),
)
