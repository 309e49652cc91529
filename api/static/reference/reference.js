const root = document.getElementById("reference");

const ui = SwaggerUIBundle({
  domNode: root,
  url: "/api/v1/openapi.json",
  deepLinking: true,
  displayOperationId: true,
  tryItOutEnabled: true,
  validatorUrl: null, // It would call another host.
  oauth2RedirectUrl: new URL(root.dataset.oauthReturn, location).href,
  responseInterceptor(response) {
    // Signing up or in on this page signs the page in.
    if (response.status === 201 && response.body?.token) {
      ui.preauthorizeApiKey("token", response.body.token);
    }
    return response;
  },
});

ui.initOAuth({ usePkceWithAuthorizationCodeGrant: true, scopes: "read play" });
