package report_test

import (
	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/report"
)

// The table of questions imports this package, so its own tests get the catalogue from here.
func init() { report.TestCatalogue = question.Catalogue() }
