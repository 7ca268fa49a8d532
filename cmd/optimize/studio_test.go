package main

import (
	"slices"
	"testing"
)

func TestADoubleClickOrAFileOnTheProgramOpensTheStudio(t *testing.T) {
	if !slices.Equal(arguments(nil, true), []string{"studio"}) || !slices.Equal(arguments([]string{"main.go"}, true), []string{"studio", "main.go"}) {
		t.Error("the studio does not open")
	}
	if arguments(nil, false) != nil || arguments([]string{"bench"}, true)[0] != "bench" {
		t.Error("a command does not stay one")
	}
}
