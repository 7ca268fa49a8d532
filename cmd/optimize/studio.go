package main

import (
	"fmt"
	"os"

	"github.com/inconshreveable/mousetrap"
	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/hopsolve/hopsolve/internal/app/studio"
)

func newStudioCommand() *cobra.Command {
	var port int
	var noBrowser bool
	cmd := &cobra.Command{
		Use:   "studio",
		Short: "Ask in your browser, and see the map in 3D",
		Long: `Opens the studio: drop a map or a demo on it, or start on an example. It runs until
Ctrl-C, and only this computer can reach it. The first line printed is its address.`,
		Example: `  optimize studio
  optimize studio --port 8080 --no-browser`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return strayArgument("studio", args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := studio.Open(port)
			if err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), s.URL())
			cmd.PrintErrln("The studio is at that address. Keep this window open; Ctrl-C ends it.")
			if !noBrowser {
				go openBrowser(cmd, s.URL())
			}
			return s.Serve(cmd.Context())
		},
	}
	cmd.Flags().IntVar(&port, "port", 0, "listen on port `N` (default: any that is free)")
	cmd.Flags().BoolVar(&noBrowser, "no-browser", false, "only print the address")
	return cmd
}

func openBrowser(cmd *cobra.Command, url string) {
	browser.Stdout = os.Stderr
	if err := browser.OpenURL(url); err != nil {
		cmd.PrintErrln("warning: no browser could be started, so open the address yourself:", err)
	}
}

// arguments are those of the command line. A double click on Windows has none, and means the studio.
func arguments(given []string, doubleClicked bool) []string {
	if doubleClicked && len(given) == 0 {
		return []string{"studio"}
	}
	return given
}

func withOwnArguments(root *cobra.Command) *cobra.Command {
	// Cobra would refuse to run after a double click.
	cobra.MousetrapHelpText = ""
	root.SetArgs(arguments(os.Args[1:], mousetrap.StartedByExplorer()))
	return root
}
