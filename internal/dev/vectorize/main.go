// Vectorize compiles marked Go loops to AVX2 with avo, so that a kernel and its Go twin are
// one text. It is a module of its own, so that users of the library never download avo.
//
//	go run -C internal/dev/vectorize .
//
// A function named xGo with the comment //vector:loop gets a dispatcher named x. Its body is
// one or more loops "for i := range n", and perhaps the return of a count. A loop may have:
//
//   - float32, bool and integers of up to 32 bits, and structs of those. An int must fit in 32 bits.
//   - if, switch without a tag, continue, and calls, which are inlined. Every branch is
//     computed, so a rare and costly one belongs in a loop of its own.
//   - a[i] and a[i+1], for elements of four bytes. A pass takes eight, so the caller
//     pads every such array. With "//vector:loop twice" it takes sixteen, side by side.
//   - table[x] for any x, which is kept inside the table, since spare lanes hold anything.
//   - a[count] = x with count++, which packs the lanes that get there. count is a
//     parameter, and a needs room for a whole pass beyond it.
//
// Nothing is fused or reordered, so the kernel gives the bits of the twin.
package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"log"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/packages"
)

const (
	root      = "../../.."
	directive = "//vector:loop"
)

var patterns = []string{"./physics/...", "./objectives/...", "./search/..."}

func main() {
	log.SetFlags(0)
	files, err := generate(root, patterns...)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range files {
		if err := os.WriteFile(f.path, f.text, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// function is one whose source is at hand.
type function struct {
	*ast.FuncDecl
	pkg *packages.Package
}

// kernel is a marked function, and how many vectors a pass of its loops takes.
type kernel struct {
	function
	vectors int
}

func (k kernel) name() string { return strings.TrimSuffix(k.Name.Name, "Go") }

type file struct {
	path string
	text []byte
}

// generate returns the files for every package that has kernels. It passes over type
// errors, since a package calls its dispatchers before they are written.
func generate(dir string, patterns ...string) (files []file, err error) {
	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadSyntax}, patterns...)
	if err != nil {
		return nil, err
	}
	functions, kernels := map[*types.Func]function{}, map[*packages.Package][]kernel{}
	for _, pkg := range loaded {
		for _, f := range functionsOf(pkg) {
			functions[pkg.TypesInfo.Defs[f.Name].(*types.Func)] = f
			if vectors := vectorsOf(f); vectors > 0 {
				kernels[pkg] = append(kernels[pkg], kernel{f, vectors})
			}
		}
	}
	for _, pkg := range loaded {
		if kernels[pkg] == nil {
			continue
		}
		assembly, err := assemble(kernels[pkg], functions)
		if err != nil {
			return nil, err
		}
		files = append(files, file{filepath.Join(pkg.Dir, "vector_amd64.s"), assembly})
		for _, target := range targets {
			text, err := target.dispatchers(pkg, kernels[pkg])
			if err != nil {
				return nil, fmt.Errorf("%s: %w", pkg.PkgPath, err)
			}
			files = append(files, file{filepath.Join(pkg.Dir, target.file), text})
		}
	}
	return files, nil
}

func functionsOf(pkg *packages.Package) (all []function) {
	for _, source := range pkg.Syntax {
		for _, decl := range source.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Body != nil && pkg.TypesInfo.Defs[f.Name] != nil {
				all = append(all, function{f, pkg})
			}
		}
	}
	return all
}

// vectorsOf returns 0 for a function that is no kernel.
func vectorsOf(f function) int {
	if f.Doc == nil {
		return 0
	}
	return map[string]int{directive: 1, directive + " twice": 2}[f.Doc.List[len(f.Doc.List)-1].Text]
}
