package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
)

const program = "hopsolve/optimize"

var staged = fstest.MapFS{program: {Data: []byte("bytes"), Mode: 0o755}}

func TestATarKeepsTheProgramRunnable(t *testing.T) {
	var packed bytes.Buffer
	if err := packTar(&packed, staged); err != nil {
		t.Fatal(err)
	}
	archive := tar.NewReader(testkit.Must(gzip.NewReader(&packed))(t))
	header := testkit.Must(archive.Next())(t)
	for header.Name != program {
		header = testkit.Must(archive.Next())(t)
	}
	if data := testkit.Must(io.ReadAll(archive))(t); string(data) != "bytes" || header.Mode&0o111 != 0o111 {
		t.Errorf("it holds %q, with the mode %o", data, header.Mode)
	}
}

func TestAZipHoldsTheProgram(t *testing.T) {
	var packed bytes.Buffer
	if err := packZip(&packed, staged); err != nil {
		t.Fatal(err)
	}
	archive := testkit.Must(zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len())))(t)
	if data := testkit.Must(fs.ReadFile(archive, program))(t); string(data) != "bytes" {
		t.Errorf("it holds %q", data)
	}
}
