const words = (text: string): readonly string[] => text.trim().split(/\s+/);

/** Sites that WebFetch was seen to fetch with no rule: a host, or a host and the start of a path. There are more. */
export const PREAPPROVED_SITES: readonly string[] = words(`
  angular.io bun.sh cloud.google.com code.claude.com dev.mysql.com developer.android.com developer.apple.com
  developer.mozilla.org doc.rust-lang.org docs.aws.amazon.com docs.djangoproject.com docs.oracle.com docs.python.org
  docs.spring.io en.cppreference.com expressjs.com fastapi.tiangolo.com flask.palletsprojects.com git-scm.com
  github.com/anthropics graphql.org jestjs.io kotlinlang.org kubernetes.io laravel.com learn.microsoft.com
  modelcontextprotocol.io nextjs.org nginx.org nodejs.org numpy.org pandas.pydata.org platform.claude.com pytorch.org
  react.dev redis.io ruby-doc.org tailwindcss.com vercel.com/docs vuejs.org www.docker.com www.php.net
  www.postgresql.org www.sqlite.org www.terraform.io www.typescriptlang.org
`);

/** Sites that only older releases preapprove. */
export const FORMER_SITES: readonly string[] = ["go.dev", "pkg.go.dev"];

/** Hosts that look as if they might be among those, and were seen not to be. */
export const OTHER_SITES: readonly string[] = words(`
  deno.com docs.anthropic.com docs.claude.com docs.docker.com docs.github.com docs.rs en.wikipedia.org github.com
  go.dev pkg.go.dev pypi.org raw.githubusercontent.com stackoverflow.com vite.dev www.npmjs.com
`);
