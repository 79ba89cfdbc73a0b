package dev.tenon.client.internal.azure;

import dev.tenon.client.internal.backend.BackendKind;
import dev.tenon.client.internal.backend.BackendSettings;
import dev.tenon.client.internal.backend.Workspaces;
import dev.tenon.client.internal.extension.OptionalArguments;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.value.Type;
import java.util.Set;

/** The {@code azurerm} backend's arguments. */
public final class AzureKind implements BackendKind {
  private static final Set<String> SINCE_1_12 =
      Set.of("ado_service_connection_id", "customer_provided_key", "encryption_scope");

  @Override
  public Set<String> newerArguments() {
    return SINCE_1_12;
  }

  @Override
  public String type() {
    return "azurerm";
  }

  @Override
  public Workspaces open(BackendSettings settings) {
    return new AzureWorkspaces(settings);
  }

  @Override
  public Block schema() {
    return new OptionalArguments()
        .add(Type.STRING, "storage_account_name container_name key")
        .add(Type.STRING, "environment metadata_host endpoint")
        .add(Type.STRING, "access_key sas_token resource_group_name subscription_id tenant_id")
        .add(Type.STRING, "client_id client_id_file_path client_secret client_secret_file_path")
        .add(Type.STRING, "client_certificate client_certificate_password client_certificate_path")
        .add(Type.STRING, "oidc_token oidc_token_file_path oidc_request_url oidc_request_token")
        .add(Type.STRING, "msi_endpoint")
        .add(Type.STRING, String.join(" ", SINCE_1_12))
        .add(Type.BOOL, "use_oidc use_msi use_aks_workload_identity use_cli use_azuread_auth")
        .add(Type.BOOL, "snapshot")
        .add(Type.NUMBER, "timeout_seconds")
        .block();
  }
}
