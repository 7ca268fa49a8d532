package question

// Groups of the common flags, for a Question's Idle.
var (
	settingFlags = []string{"rules", "set", "cfg", "weapon", "msec"}
	profileFlags = []string{"profile", "skill", "hands", "strafes", "max-turn", "max-turn-change", "efficiency"}
	// searchFlags leaves out --workers, which some work that is no search takes too.
	searchFlags = []string{"seed", "effort"}
	// planFlags are the command line's own.
	planFlags = []string{"tape", "hltas", "hltas-from"}
)
