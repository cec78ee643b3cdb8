// The layers of docs/architecture.md, from the bottom up.
const LAYERS = ["base", "formats", "settings", "vault", "notes", "services", "features", "app", "hosts"];

module.exports = {
  forbidden: [
    ...LAYERS.slice(0, -1).map((layer, at) => ({
      name: `${layer}-imports-only-downwards`,
      severity: "error",
      from: { path: `^core/${layer}/` },
      to: { path: `^core/(${LAYERS.slice(at + 1).join("|")})/` },
    })),
    { name: "every-file-is-in-a-layer", severity: "error", from: {}, to: { path: `^core/(?!(${LAYERS.join("|")})/)` } },
    {
      name: "no-feature-imports-another",
      severity: "error",
      from: { path: "^core/features/([^/]+)/" },
      to: { path: "^core/features/[^/]+/", pathNot: "^core/features/$1/" },
    },
    { name: "no-cycle-of-files", severity: "error", from: {}, to: { circular: true } },
    {
      name: "no-cycle-of-folders",
      severity: "error",
      scope: "folder",
      from: { path: "^core/" },
      to: { path: "^core/", circular: true },
    },
  ],
  options: { includeOnly: "^core/", tsPreCompilationDeps: true },
};
