// Release builds the archives of a release, and their checksums:
//
//	go run ./internal/dev/release v1.2.3
//
// They go in the folder dist. Run it from the top of the repository.
package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hopsolve/hopsolve/examples"
	"github.com/hopsolve/hopsolve/results/textfile"
)

type platform struct{ os, arch string }

var platforms = []platform{
	{"windows", "amd64"}, {"darwin", "arm64"}, {"linux", "amd64"}, {"linux", "arm64"},
}

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist", "the folder for the archives")
	flag.Parse()
	if flag.NArg() != 1 || !regexp.MustCompile(`^v[\w.+-]+$`).MatchString(flag.Arg(0)) {
		log.Fatal("usage: go run ./internal/dev/release [-out FOLDER] VERSION, such as v1.2.3")
	}
	if err := release(*out, flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func release(out, version string) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var sums strings.Builder
	for _, p := range platforms {
		name, sum, err := p.archive(out, version)
		if err != nil {
			return fmt.Errorf("%s/%s: %w", p.os, p.arch, err)
		}
		fmt.Fprintf(&sums, "%x  %s\n", sum, name)
		fmt.Println(filepath.Join(out, name))
	}
	return textfile.Write(filepath.Join(out, "SHA256SUMS"), func(w io.Writer) error {
		_, err := io.WriteString(w, sums.String())
		return err
	})
}

func (p platform) archive(out, version string) (name string, sum []byte, err error) {
	stage, err := os.MkdirTemp("", "hopsolve-release")
	if err != nil {
		return "", nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()
	name = fmt.Sprintf("hopsolve-%s-%s-%s", version, p.os, p.arch)
	if err := p.fill(filepath.Join(stage, name), version); err != nil {
		return "", nil, err
	}
	pack, extension := packTar, ".tar.gz"
	if p.os == "windows" {
		pack, extension = packZip, ".zip"
	}
	hash := sha256.New()
	err = textfile.Write(filepath.Join(out, name+extension), func(w io.Writer) error { return pack(io.MultiWriter(w, hash), os.DirFS(stage)) })
	return name + extension, hash.Sum(nil), err
}

// fill puts the program, the manual and the examples in a folder.
func (p platform) fill(folder, version string) error {
	for name, part := range map[string]fs.FS{"docs": os.DirFS("docs"), "examples": examples.Files} {
		if err := os.CopyFS(filepath.Join(folder, name), part); err != nil {
			return err
		}
	}
	for _, file := range []string{"README.md", "CHANGELOG.md", "LICENSE"} {
		data, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, file), data, 0o644); err != nil {
			return err
		}
	}
	build := exec.Command("go", "build", "-o", folder, "-trimpath",
		"-ldflags", "-s -w -X github.com/hopsolve/hopsolve/results.version="+version, "./cmd/optimize")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.os, "GOARCH="+p.arch, "GOAMD64=v1"), os.Stderr
	return build.Run()
}

func packZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}

func packTar(w io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}
