// Ties the kernel's life to the page's. This runs before Voilà's own script.
(() => {
  // The address bar is projected. The login cookie is already set.
  const address = new URL(location);
  address.searchParams.delete("token");
  history.replaceState(null, "", address);

  const language = address.searchParams.get("lang") ?? localStorage.getItem("reglesdor-language");
  if (language === "en") document.documentElement.lang = language;

  // Without this cookie the server refuses the shutdown request, and each reload leaks a kernel.
  const xsrf = () => document.cookie.match(/\b_xsrf=([^;]*)/)?.[1];
  if (!xsrf()) document.cookie = `_xsrf=${crypto.randomUUID().replaceAll("-", "")}; path=/; SameSite=Strict`;

  // Voilà drops its kernel on beforeunload, which also fires when the page then stays.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true);
  addEventListener("pagehide", () => {
    const config = document.getElementById("jupyter-config-data");
    if (!config) return;
    const { baseUrl, kernelId } = JSON.parse(config.textContent);
    navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, new URLSearchParams({ _xsrf: xsrf() }));
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
