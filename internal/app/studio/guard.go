package studio

import (
	"crypto/subtle"
	"net"
	"net/http"
	"strings"
)

// policy lets the page load and reach nothing but the studio. The plots have inline styles and pictures.
const policy = "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard passes on only what the studio's own page asks, and takes the token off its path.
// Another site can send requests to a loopback port, or have its own name lead there.
func (s *Studio) guard(next http.Handler) http.Handler {
	_, port, _ := net.SplitHostPort(s.listener.Addr().String())
	// A browser leaves out the usual port.
	port = strings.TrimSuffix(":"+port, ":80")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": policy, "Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff", "Cache-Control": "no-store",
		} {
			w.Header().Set(name, value)
		}
		token, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		if r.URL.Path == "/" {
			token = r.URL.Query().Get("token")
		}
		switch origin := r.Header.Get("Origin"); {
		case r.Host != "127.0.0.1"+port && r.Host != "localhost"+port, origin != "" && origin != "http://"+r.Host:
			http.Error(w, "The studio answers only its own page.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1:
			http.Error(w, "Open the whole address that the studio printed when it started. It is another one each time.", http.StatusForbidden)
		case r.URL.Path == "/":
			s.explaining(s.index).ServeHTTP(w, r)
		default:
			http.StripPrefix("/"+s.token, next).ServeHTTP(w, r)
		}
	})
}
