package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/inconshreveable/mousetrap"
	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/hopsolve/hopsolve/internal/app/studio"
	"github.com/hopsolve/hopsolve/physics/fault"
)

func newStudioCommand() *cobra.Command {
	var port int
	var folder string
	var noBrowser bool
	cmd := &cobra.Command{
		Use:   "studio [FILE...]",
		Short: "Ask in your browser, and see the map in 3D",
		Long: `Opens the studio: drop a map or a demo on it, or start on an example. Files that
are named here count as dropped. It keeps them and every answer in a private folder.
It runs until Ctrl-C, and only this computer can reach it. The first line printed is
its address.`,
		Example: `  optimize studio
  optimize studio bkz_goldbhop.bsp run.dem
  optimize studio --port 8080 --no-browser --dir my-studio`,
		RunE: func(cmd *cobra.Command, files []string) error {
			if at := slices.IndexFunc(files, isMissing); at >= 0 {
				return fault.BadInput("studio: there is no file %s", fault.Quote(files[at]))
			}
			s, err := studio.Open(port, cmp.Or(folder, studio.DefaultFolder()))
			if err != nil {
				return err
			}
			if refused := s.Take(files); refused != nil {
				cmd.PrintErrln("warning:", refused)
			}
			fmt.Fprintln(cmd.OutOrStdout(), s.URL())
			cmd.PrintErrln("The studio is at that address. Keep this window open; Ctrl-C ends it.")
			if !noBrowser {
				door, err := s.Door()
				go openBrowser(cmd, door, err)
			}
			return s.Serve(cmd.Context())
		},
	}
	cmd.Flags().IntVar(&port, "port", 0, "listen on port `N` (default: any that is free)")
	cmd.Flags().StringVar(&folder, "dir", "", "keep files and answers in this `FOLDER` (default: hopsolve/studio in your data folder)")
	cmd.Flags().BoolVar(&noBrowser, "no-browser", false, "only print the address")
	return cmd
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return err != nil
}

func openBrowser(cmd *cobra.Command, door string, err error) {
	if browser.Stdout = os.Stderr; err == nil {
		err = browser.OpenFile(door)
	}
	if err != nil {
		cmd.PrintErrln("warning: no browser could be started, so open the address yourself:", err)
	}
}

// arguments are those of the command line. On Windows a double click has none, and files that are dropped on the program are its only ones. Both mean the studio.
func arguments(given []string, fromExplorer bool) []string {
	if fromExplorer && !slices.ContainsFunc(given, isMissing) {
		return append([]string{"studio"}, given...)
	}
	return given
}

func withOwnArguments(root *cobra.Command) *cobra.Command {
	// Cobra would refuse to run after a double click.
	cobra.MousetrapHelpText = ""
	root.SetArgs(arguments(os.Args[1:], mousetrap.StartedByExplorer()))
	return root
}
