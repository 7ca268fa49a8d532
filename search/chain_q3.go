package search

import (
	"context"

	"github.com/hopsolve/hopsolve/internal/fault"
)

func (o ChainOptions) validateQ3() error {
	return fault.BadInput("chain is a question about cs16, not %s", o.Settings.Game)
}

func chainQ3(_ context.Context, o ChainOptions) (*ChainResult, error) { return nil, o.validateQ3() }
