/** A module that is loaded when `current` is first read, which is undefined until then. */
export function onDemand<Module>(load: () => Promise<Module>): { readonly current: Module | undefined } {
  let loaded: Module | undefined = $state.raw();
  let loading: Promise<unknown> | undefined;
  return {
    get current() {
      loading ??= load().then((module) => (loaded = module));
      return loaded;
    },
  };
}
