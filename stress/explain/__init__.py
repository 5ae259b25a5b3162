"""Why a program fails, whatever its problem."""
