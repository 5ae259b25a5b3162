"""JavaScript on Node.js."""

from stress.programs.languages.definition import SHIMS, Language, WarmRuntime

_NODE = ("node", "--stack-size=65536")

JAVASCRIPT = Language(
    name="javascript",
    extensions=(".js", ".cjs"),
    install="Node.js",
    version=("node", "--version"),
    source="main.cjs",
    compile=(("node", "--check", "main.cjs"),),
    run=(*_NODE, "--require", str(SHIMS / "like_linux.cjs"), "{folder}/main.cjs"),
    idle=(*_NODE, "-e", ""),
    warm=WarmRuntime(
        name="a new context for each input",
        run=(*_NODE, str(SHIMS / "node_contexts.cjs"), "{folder}/main.cjs"),
        escapes=r"\b(async|Promise|import|global(This)?|try|typeof|instanceof|prototype|__proto__)\b",
    ),
    time=(3, 2),
    memory=(2, 0),
)
