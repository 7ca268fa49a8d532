package report

// Kind is what must be known of a command's answers when none is at hand.
type Kind struct {
	// Blank returns what to decode a saved answer into.
	Blank func(Asked) Answer
	// SidePlots names the plots that it may save in files of their own, so that those
	// can be checked before the search.
	SidePlots []string
}

// Catalogue holds the Kind of each command, by its name.
type Catalogue map[string]Kind

// Asked is the part of a saved question that tells apart the answers of one command.
type Asked struct {
	Technique string    `json:"technique"`
	MaxHeight *int      `json:"max_height"`
	Height    *float64  `json:"height"`
	Course    *struct{} `json:"course"`
}

// Always is the Blank of a command that has one type of answer.
func Always[T any, A interface {
	*T
	Answer
}](Asked) Answer {
	return A(new(T))
}

// PlanPlots returns the names of a plan's plots, and then some more.
func PlanPlots(more ...string) []string {
	return append([]string{"path", "speed", "height", "keys"}, more...)
}

// SweepPlots returns the names of a batch's plots.
func SweepPlots() []string {
	names := make([]string, mostSweepCharts)
	for i := range names {
		names[i] = count(i + 1)
	}
	return names
}
