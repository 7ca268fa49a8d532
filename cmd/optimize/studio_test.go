package main

import (
	"slices"
	"testing"
)

func TestADoubleClickOpensTheStudio(t *testing.T) {
	if !slices.Equal(arguments(nil, true), []string{"studio"}) || arguments(nil, false) != nil || arguments([]string{"bench"}, true)[0] != "bench" {
		t.Error("only a double click without arguments should mean the studio")
	}
}
