// Package examples holds the sample files that the manual and the studio use.
package examples

import "embed"

// Files are those of this folder.
//
//go:embed *.toml *.csv *.sbatch *.cfg
var Files embed.FS
