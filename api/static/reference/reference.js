const ui = SwaggerUIBundle({
  dom_id: "#reference",
  url: "/api/v1/openapi.json",
  deepLinking: true,
  displayOperationId: true,
  tryItOutEnabled: true,
  validatorUrl: null, // It would call another host.
  oauth2RedirectUrl: `${location.origin}/docs/signed-in/`,
  responseInterceptor(response) {
    // Signing up or in on this page signs the page in.
    if (response.status === 201 && response.body?.token) {
      ui.preauthorizeApiKey("token", response.body.token);
    }
    return response;
  },
});

ui.initOAuth({ usePkceWithAuthorizationCodeGrant: true, scopes: "read play" });
