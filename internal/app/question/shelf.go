package question

import (
	"sync"

	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// Shelf keeps the maps that forms have read, and the surveys of them, for the forms
// that follow. Its zero value is ready, and it is safe for concurrent use.
type Shelf struct {
	Atlas search.Atlas

	lock    sync.Mutex
	courses map[string]search.Course
}

// mostShelved courses are kept. With one more the shelf starts afresh.
const mostShelved = 32

// course reads a file once. A nil shelf reads it each time.
func (s *Shelf) course(path string) (search.Course, *search.Atlas, error) {
	if s == nil {
		course, err := results.ReadCourse(path)
		return course, nil, err
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	course, known := s.courses[path]
	if !known {
		var err error
		if course, err = results.ReadCourse(path); err != nil {
			return course, nil, err
		}
		if s.courses == nil || len(s.courses) == mostShelved {
			s.courses = map[string]search.Course{}
		}
		s.courses[path] = course
	}
	return course, &s.Atlas, nil
}
