package main

import (
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

func TestPairsOfSpawnsAreJoined(t *testing.T) {
	source := testkit.NewQ3Map(testkit.Box(-512, -512, -16, 512, 512, 0))
	source.Worldspawn = `} { "classname" "info_player_deathmatch" "origin" "-300 0 24" } { "classname" "info_player_deathmatch" "origin" "300 0 24"`
	testkit.InFolder(t, testkit.Files{"m.bsp": string(source.Bytes())})
	o := search.RouteOptions{Course: testkit.Must(results.ReadCourse("m.bsp"))(t), Quick: true}
	o.Settings = o.Course.Map.Settings()
	if got := testkit.Must(measure(o, 2))(t); got.found != 2 {
		t.Errorf("%d of 2 pairs have a route", got.found)
	}
}
