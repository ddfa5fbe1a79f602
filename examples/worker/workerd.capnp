using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [(name = "muster", worker = (
    compatibilityDate = "2024-01-01",
    modules = [(name = "worker.js", esModule = embed "worker.js")],
  ))],
  sockets = [(name = "http", address = "127.0.0.1:8787", http = (), service = "muster")],
);
