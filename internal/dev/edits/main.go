// Edits measures "check --against": it makes seeded edits of some maps and of courses of its own, and counts those that are caught.
//
//	go run ./internal/dev/edits -seeds 3 MAP.bsp...
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

func main() {
	seeds := flag.Uint64("seeds", 3, "make `N` edits of each kind")
	flag.Parse()
	if err := run(*seeds, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

// score counts the edits of one kind, and those that were reported as worse. For a harmless edit any change counts.
type score struct{ made, reported int }

func run(seeds uint64, paths []string) error {
	folder, err := os.MkdirTemp("", "edits")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	scores := map[string]score{}
	for seed := range seeds {
		for _, path := range append([]string{""}, paths...) {
			dice := rand.New(rand.NewPCG(seed, 0))
			old, kind := horseshoe(dice), "course"
			if path != "" {
				if old, err = results.ReadCourse(path); err != nil {
					return err
				}
				kind = "map"
			}
			before, err := search.Check(context.Background(), search.CheckOptions{RouteOptions: search.RouteOptions{Course: old}})
			if err != nil {
				return err
			}
			for _, e := range (editor{old, before, dice, folder}).edits() {
				after, err := search.Check(context.Background(), search.CheckOptions{RouteOptions: search.RouteOptions{Course: e.course}, Against: &old})
				if err != nil {
					return fmt.Errorf("%s, %s: %w", old.Name, e.name, err)
				}
				s, reported := scores[kind+": "+e.name], after.IsWorse() || e.name == harmless && len(after.Changes) > 0
				if s.made++; reported {
					s.reported++
				}
				scores[kind+": "+e.name] = s
				fmt.Printf("%s, seed %d, %s: reported %v, lowest %q to %q\n", old.Name, seed, e.name, reported, before.Lowest, after.Lowest)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(scores)) {
		fmt.Printf("%-28s %d of %d reported\n", name, scores[name].reported, scores[name].made)
	}
	return nil
}
