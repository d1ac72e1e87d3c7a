//! All that is known of each bundler, compiler and framework. Other files hold only the rules that read this table.

pub struct KnownTool {
    /// What a script calls it.
    pub program: &'static str,
    /// A project that depends on one of these uses it.
    pub packages: &'static [&'static str],
    /// What to install for an author who had it globally: each row holds from its day on. Empty if nobody had.
    pub global: &'static [(&'static str, &'static [&'static str])],
    /// What it prints for a project that was written for its former package, to which many authors kept.
    pub refusals: &'static [&'static str],
    /// For a project that has no build script: a file that shows the tool's use, and the line that builds then.
    pub builds: &'static [(&'static str, &'static str)],
    /// For a task runner, whose default task often watches or serves: the tasks to prefer, if that file has one.
    pub tasks: &'static [&'static str],
    /// Whether it makes the page too, so that a project with no HTML file may still be a game.
    pub makes_page: bool,
    /// Whether servers and type checks use it as much as games do, so that depending on it shows no build.
    pub only_compiles: bool,
    /// Variables that would fail a build which its author knew to pass.
    pub unset: &'static [&'static str],
    pub static_site: StaticSite,
}

impl KnownTool {
    pub fn refused(&self, log: &str) -> bool {
        self.refusals.iter().any(|refusal| log.contains(refusal))
    }
}

/// How a framework that is set up for a server is brought to write files.
pub enum StaticSite {
    Always,
    /// By this script, or else this line, in place of `build`.
    Command {
        script: &'static str,
        line: &'static str,
    },
    /// By other settings, which are laid over those in the file `NAME.config.*`.
    Settings(Overrule),
    /// By an adapter of ours in place of the host's. See `static_site/sveltekit.mjs`.
    SvelteKitAdapter,
}

pub struct Overrule {
    pub name: &'static str,
    /// The members of a JavaScript object, in which `settings` are the project's own.
    pub members: &'static str,
    /// What the author would write, for a message.
    pub advice: &'static str,
    /// The first release that has these settings.
    pub since: semver::Version,
    /// What makes pages of an earlier release's build.
    pub export: Option<&'static str>,
}

const ANY_DAY: &str = "";
const BUILD_TASKS: &[&str] = &["build", "build:prod", "build-prod", "prod-build", "dist", "compile"];

const TOOL: KnownTool = KnownTool {
    program: "",
    packages: &[],
    global: &[],
    refusals: &[],
    builds: &[],
    tasks: &[],
    makes_page: false,
    only_compiles: false,
    unset: &[],
    static_site: StaticSite::Always,
};
const FRAMEWORK: KnownTool = KnownTool { makes_page: true, ..TOOL };

/// Frameworks come before the bundlers that they use, and those before compilers.
#[rustfmt::skip]
pub static TOOLS: &[KnownTool] = &[
    KnownTool { program: "nuxt", packages: &["nuxt", "nuxt3"],
        static_site: StaticSite::Command { script: "generate", line: "nuxt generate" }, ..FRAMEWORK },
    KnownTool { program: "next", packages: &["next"],
        static_site: StaticSite::Settings(Overrule {
            name: "next",
            members: "output: 'export', images: { unoptimized: !settings.images?.loader, ...settings.images }",
            advice: "output: 'export'",
            since: semver::Version::new(13, 3, 0),
            export: Some("next export"),
        }), ..FRAMEWORK },
    KnownTool { program: "astro", packages: &["astro"],
        static_site: StaticSite::Settings(Overrule {
            name: "astro",
            members: "output: 'static', adapter: undefined",
            advice: "output: 'static', and no adapter,",
            since: semver::Version::new(1, 0, 0),
            export: None,
        }), ..FRAMEWORK },
    KnownTool { program: "react-router", packages: &["@react-router/dev"],
        static_site: StaticSite::Settings(Overrule {
            name: "react-router",
            members: "ssr: false",
            advice: "ssr: false",
            since: semver::Version::new(7, 0, 0),
            export: None,
        }), ..FRAMEWORK },
    KnownTool { program: "svelte-kit", packages: &["@sveltejs/kit"],
        static_site: StaticSite::SvelteKitAdapter, ..FRAMEWORK },
    // On a CI server it fails on warnings.
    KnownTool { program: "react-scripts", packages: &["react-scripts"], unset: &["CI"], ..FRAMEWORK },
    KnownTool { program: "ng", packages: &["@angular/cli"], global: &[(ANY_DAY, &["@angular/cli"])],
        builds: &[("angular.json", "ng build"), (".angular-cli.json", "ng build")], ..FRAMEWORK },
    KnownTool { program: "vite", packages: &["vite"], global: &[(ANY_DAY, &["vite"])],
        builds: &[("index.html", "vite build")], ..TOOL },
    KnownTool { program: "webpack", packages: &["webpack"],
        global: &[(ANY_DAY, &["webpack"]), ("2018-02-25", &["webpack", "webpack-cli"])],
        builds: &[("webpack.config.js", "webpack"), ("webpack.config.ts", "webpack")], ..TOOL },
    KnownTool { packages: &["html-webpack-plugin"], ..FRAMEWORK },
    KnownTool { program: "rollup", packages: &["rollup"], global: &[(ANY_DAY, &["rollup"])],
        builds: &[("rollup.config.js", "rollup -c"), ("rollup.config.mjs", "rollup -c")], ..TOOL },
    KnownTool { program: "parcel", packages: &["parcel", "parcel-bundler"],
        global: &[(ANY_DAY, &["parcel-bundler"]), ("2021-10-13", &["parcel"])],
        refusals: &["Browser scripts cannot have imports", "in target \"main\"", "Library targets", "unknown option"],
        builds: &[("index.html", "parcel build index.html"), ("src/index.html", "parcel build src/index.html")], ..TOOL },
    KnownTool { program: "gulp", packages: &["gulp"], global: &[(ANY_DAY, &["gulp"])],
        builds: &[("gulpfile.js", "gulp"), ("gulpfile.babel.js", "gulp"), ("gulpfile.mjs", "gulp")],
        tasks: BUILD_TASKS, ..TOOL },
    // A project has `grunt`, and by its makers' advice the program is installed globally.
    KnownTool { program: "grunt", packages: &["grunt", "grunt-cli"], global: &[(ANY_DAY, &["grunt-cli"])],
        builds: &[("Gruntfile.js", "grunt"), ("Gruntfile.coffee", "grunt")],
        tasks: BUILD_TASKS, ..TOOL },
    KnownTool { program: "brunch", packages: &["brunch"], global: &[(ANY_DAY, &["brunch"])],
        builds: &[("brunch-config.js", "brunch build --production")], ..TOOL },
    KnownTool { program: "tsc", packages: &["typescript"], global: &[(ANY_DAY, &["typescript"])],
        builds: &[("tsconfig.json", "tsc")], only_compiles: true, ..TOOL },
    KnownTool { program: "babel",
        global: &[(ANY_DAY, &["babel"]), ("2015-10-29", &["babel-cli"]), ("2018-08-27", &["@babel/cli", "@babel/core"])],
        ..TOOL },
    KnownTool { program: "coffee", global: &[(ANY_DAY, &["coffee-script"]), ("2017-09-18", &["coffeescript"])], ..TOOL },
    KnownTool { program: "browserify", global: &[(ANY_DAY, &["browserify"])], ..TOOL },
    KnownTool { program: "esbuild", global: &[(ANY_DAY, &["esbuild"])], ..TOOL },
    KnownTool { program: "elm", global: &[(ANY_DAY, &["elm"])], ..TOOL },
    KnownTool { program: "bower", global: &[(ANY_DAY, &["bower"])], ..TOOL },
    KnownTool { program: "uglifyjs", global: &[(ANY_DAY, &["uglify-js"])], ..TOOL },
    KnownTool { program: "terser", global: &[(ANY_DAY, &["terser"])], ..TOOL },
    KnownTool { program: "sass", global: &[(ANY_DAY, &["sass"])], ..TOOL },
    KnownTool { program: "lessc", global: &[(ANY_DAY, &["less"])], ..TOOL },
    KnownTool { program: "rimraf", global: &[(ANY_DAY, &["rimraf"])], ..TOOL },
    KnownTool { program: "cross-env", global: &[(ANY_DAY, &["cross-env"])], ..TOOL },
];
