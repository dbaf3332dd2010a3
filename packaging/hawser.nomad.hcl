# Several hawser-servers on one PostgreSQL store, under Nomad: see cluster.md.
#
#   nomad job run -var store=postgresql://hawser@db.example.org/hawser hawser.nomad.hcl
#
# Each client node needs the program, the user, the data folder, the raw_exec driver, and
# max_kill_timeout = "15m". With Nomad's default of 30 s, an update would cut heats short.

variable "store" {
  description = "The store's URL. Put its password in the Nomad variable nomad/jobs/hawser."
  type        = string
}

variable "servers" {
  description = "How many servers to run."
  type        = number
  default     = 3
}

variable "program" {
  description = "Where hawser-server is on the nodes. A new path rolls the servers to it."
  type        = string
  default     = "/usr/bin/hawser-server"
}

variable "user" {
  description = "Whom the servers run as."
  type        = string
  default     = "hawser"
}

variable "data" {
  description = "A folder of that user's. It keeps the node's key, which players' games remember."
  type        = string
  default     = "/var/lib/hawser-nomad"
}

variable "name" {
  description = "What players see, before each server's number."
  type        = string
  default     = "Hawser"
}

variable "public_host" {
  description = "The node as players reach it, if not by the address that Nomad gives the port."
  type        = string
  default     = "$${NOMAD_IP_game}"
}

variable "flags" {
  description = "More arguments for hawser-server, such as --config and its file."
  type        = list(string)
  default     = []
}

job "hawser" {
  group "servers" {
    count = var.servers

    # One number, for the game on UDP and the site on TCP.
    network {
      port "game" {}
    }

    # A new server is healthy before any old one drains, so players have somewhere to go. Those of
    # the old version are then replaced one by one.
    update {
      canary            = 1
      auto_promote      = true
      auto_revert       = true
      max_parallel      = 1
      min_healthy_time  = "5s"
      healthy_deadline  = "20m"
      progress_deadline = "30m"
    }

    # A server that dies comes back on the same port, where its players are trying to reconnect.
    restart {
      attempts = 5
      interval = "5m"
      delay    = "2s"
      mode     = "fail"
    }

    # There is no check_restart: /healthz also fails while the store is away, and a restart would
    # then lose the records that are waiting for it.
    service {
      name     = "hawser"
      provider = "nomad"
      port     = "game"

      check {
        type     = "http"
        path     = "/healthz"
        interval = "2s"
        timeout  = "2s"
      }
    }

    task "server" {
      driver = "raw_exec"
      user   = var.user

      # The server drains. That takes as long as its longest heat, with the podium and ceremony.
      kill_signal  = "SIGUSR1"
      kill_timeout = "15m"

      config {
        command = var.program
        args = concat([
          "--name", "${var.name} ${NOMAD_ALLOC_INDEX}",
          "--bind", "${NOMAD_IP_game}",
          "--port", "${NOMAD_PORT_game}",
          "--pages",
          "--public-url", "http://${var.public_host}:${NOMAD_PORT_game}/",
          # A browser that a sibling sends here is still on that sibling's page.
          "--websocket", "open",
          "--data", var.data,
          "--store", var.store,
        ], var.flags)
      }

      template {
        destination = "secrets/store.env"
        env         = true
        change_mode = "noop"
        data        = <<-EOT
          {{ if nomadVarExists "nomad/jobs/hawser" }}{{ with nomadVar "nomad/jobs/hawser" }}
          PGPASSWORD={{ .store_password.Value | toJSON }}
          {{ end }}{{ end }}
        EOT
      }

      resources {
        cpu    = 500
        memory = 256
      }
    }
  }
}
