package search

import (
	"github.com/hopsolve/hopsolve/search/bounce"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// These go once the plots use the packages' own names.
type (
	// BouncePair is [bounce.Pair].
	BouncePair = bounce.Pair
	// Loss is [recorded.Loss].
	Loss = recorded.Loss
)
