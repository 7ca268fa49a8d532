package main

import (
	"bytes"
	"os"
	"regexp"
	"strings"
	"testing"
)

// That each kernel gives its twin's bits is tested in the packages that have them.
func TestTheGeneratedFilesAreCurrentAndOnlyAVX2(t *testing.T) {
	files, err := generate(root, patterns...)
	if err != nil || len(files) == 0 {
		t.Fatalf("%d files: %v", len(files), err)
	}
	for _, f := range files {
		if stored, _ := os.ReadFile(f.path); !bytes.Equal(stored, f.text) {
			t.Errorf("%s is stale: run go generate ./physics/lanes", f.path)
		}
		if found := regexp.MustCompile(`\b([XY](1[6-9]|[23]\d)|Z\d+|K[0-7])\b|AVX512|VFMADD`).Find(f.text); found != nil {
			t.Errorf("%s uses %s", f.path, found)
		}
	}
}

func TestWhatHasNoVectorFormIsRefusedWithItsPlace(t *testing.T) {
	if _, err := generate(".", "./testdata/refused"); err == nil || !strings.HasSuffix(err.Error(), "refused.go:6:10: cannot vectorize the operator %") {
		t.Errorf("got %v", err)
	}
}
